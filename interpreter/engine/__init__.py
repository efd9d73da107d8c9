"""The engine: a loaded game, and one game in progress.

Takes a spec, and gives `Rules` and `Machine`: decisions, chance, the history and records. A machine sees everything;
what a seat may know is the business of `knowledge`. Imports `compiler` and below.

`loading` compiles a spec. `position` and `table` read a state's bytes, and `machine` advances them. `results` and
`queries` evaluate scores and expressions. `actions`, `spelling`, `lookup` and `refusals` turn text into moves.
`records` and `json_text` write and read games, and `replaying` plays them again. `batches`, `beliefs`, `matches`,
`networks`, `observations`, `search` and `training` each drive one native module.
"""

from interpreter.engine.actions import Action, IllegalAction
from interpreter.engine.configuration import Configuration
from interpreter.engine.loading import Query
from interpreter.engine.machine import Machine, Playouts, Rules
from interpreter.language.settings import SettingError

__all__ = ["Action", "Configuration", "IllegalAction", "Machine", "Playouts", "Query", "Rules", "SettingError"]
