"""The turns of the people at the keyboard: what they are shown, what they can type, and keeping their secrets."""

from __future__ import annotations

import os
from functools import cache

from interpreter.agents.deciding import AgentError, decide
from interpreter.agents.hints import hinter, hinting_agents
from interpreter.agents.names import make_agent
from interpreter.book import book_of
from interpreter.cli.failures import WrongCall
from interpreter.cli.page import with_commas
from interpreter.cli.play.keyboard import Keyboard, Quit
from interpreter.cli.play.menu import abridged, show_menu
from interpreter.cli.play.reading import read_move
from interpreter.cli.play.rulebook import print_book
from interpreter.cli.play.screen import Screen
from interpreter.cli.play.session import Session
from interpreter.cli.play.table import show_table
from interpreter.diagnostics import SpecError, suggest
from interpreter.engine import IllegalAction
from interpreter.engine.spelling import words
from interpreter.knowledge import undo_point, views
from interpreter.knowledge.wording import capitalised

COMMANDS = {
    "help": "the moves in brief, and these commands",
    "rules": "the rulebook",
    "table": "the table and your moves, again",
    "moves": "every legal move, written out",
    "log": "all that you have witnessed",
    "hint": "ask a bot what it would do, knowing only what you know; `hint learned` names the bot",
    "undo": "take back your last move, unless chance or a secret has come out since",
    "save": "save FILE: keep a record from here on, which --resume can go on from",
    "quit": "stop here",
}
_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}


class People:
    def __init__(self, session: Session, screen: Screen) -> None:
        self.session, self.screen, self.keyboard = session, screen, Keyboard(screen)
        self.seat = session.humans[0] if len(session.humans) == 1 else None
        """The seat whose view is on the screen; None until the first of several people has been called."""
        self._wiped = 0  # the first event of that seat's log that may still be on the screen in full

    def narrate(self) -> None:
        if self.seat is not None or self.session.state.over:
            self.screen.narrate(self.session.state, self.seat)

    def take_turn(self) -> None:
        """Talk to the person who is to decide, until they have moved or taken a move back. Raises Quit."""
        state = self.session.state
        assert state.actor is not None
        if state.actor != self.seat and not self._hand_over(state.actor):
            return
        self.narrate()
        self._show()
        completions = cache(lambda: [*map(str, state.legal_actions()), *COMMANDS])
        while True:
            typed = self.keyboard.line(f"{self.screen.seat(state.actor)}> ", completions)
            typed = typed or (completions()[0] if len(state.offer) == 1 else "")
            if typed and self._answer(typed):
                return

    def _have_secrets(self) -> bool:
        first, *others = (views.log(self.session.state, seat) for seat in self.session.humans)
        return any(log != first for log in others)

    def _hand_over(self, seat: int) -> bool:
        """Make the screen another person's, unless the last one takes their move back instead."""
        screen, name = self.screen, self.screen.seat(seat)
        if not self._have_secrets():
            screen.narrated[seat] = screen.narrated.get(self.seat, 0)
        elif self.keyboard.is_live:
            if self.seat is not None:
                while self._wait(f"Press Enter to hide this, and pass the keyboard to {name} ") == "undo":
                    if self._undo():
                        return False
                screen.clear()
                self.keyboard.forget()
            self._wait(f"{name}, press Enter when only you can see the screen ")
        else:
            screen.say(f"\nThe keyboard passes to {name}.")
        self.seat, self._wiped = seat, screen.showing(self.session.state, seat).faded.stop
        return True

    def _wait(self, prompt: str) -> str:
        command = _command(self.keyboard.line(prompt))
        if command == "quit":
            raise Quit
        return command

    def _show(self) -> None:
        state, screen = self.session.state, self.screen
        assert self.seat is not None
        showing = screen.showing(state, self.seat)
        ids, summaries = abridged(state)
        model, moves = state.game.model, showing.moves(ids)
        when = [f"round {state.round}"] * model.has_rounds
        when += [screen.words.label(state.phase)] if state.phase and len(model.phases) > 1 else []
        screen.say()
        screen.say(f"The table, as {screen.seat(self.seat)} sees it" + f" ({', '.join(when)})" * bool(when), "bold")
        show_table(screen, showing, moves)
        heading = "Your moves" if len(state.offer) > 1 else "Your only move: press Enter"
        screen.say(f"{heading} (or help, hint, undo, quit)", "bold")
        show_menu(screen, moves, summaries)

    def _answer(self, typed: str) -> bool:
        """Act on a line. Gives whether the state has changed."""
        command, _, argument = typed.partition(" ")
        command = _command(command)
        is_forced = typed.startswith("/")
        if command in COMMANDS and (is_forced or not self._is_meant_as_a_move(command, argument)):
            return self._obey(command, argument.strip())
        try:
            action = read_move(self.session.state, typed)
        except IllegalAction as error:
            names = [form.name for form in self.session.game.model.forms]
            near = None if argument or command in names or suggest(command, names) else suggest(command, COMMANDS)
            self.screen.paragraph(f"'{typed}' is not a move. Did you mean '{near}'?" if near else str(error))
            return False
        self.session.follows_from_seed = False
        self.session.apply(action)
        self._wipe()
        return True

    def _wipe(self) -> None:
        """Clear the screen, if scrolling back would show what the person has to remember."""
        showing = self.screen.showing(self.session.state, self.seat)
        if showing.last_secret >= self._wiped and self.keyboard.is_live:
            self.screen.clear()
            self.keyboard.forget()
            self._wiped = showing.faded.stop

    def _is_meant_as_a_move(self, command: str, argument: str) -> bool:
        state = self.session.state
        forms = [offer.form for offer in state.question.offers if words(offer.form.name)[:1] == (command,)]
        legal = [str(state.game.action(id)) for form in forms for id in state.offer if id in form.ids]
        if argument:
            if command == "hint" and argument in hinting_agents(self.session.game):
                return any(words(move) == (command, argument) for move in legal)
            if command == "hint":
                return any(words(form.name)[:1] == (command,) for form in state.game.model.forms)
            return command != "save" or any(words(move)[:1] == (command,) for move in legal)
        return any(words(move) == (command,) for move in legal)

    def _obey(self, command: str, argument: str) -> bool:
        state, screen = self.session.state, self.screen
        match command:
            case "quit":
                raise Quit
            case "undo":
                return self._undo()
            case "rules":
                print_book(self.screen, book_of(self.session.game))
            case "help":
                self._help()
            case "table":
                self._show()
            case "moves":
                moves = screen.showing(state, self.seat).moves()
                texts = [move["move"] + (f" ({move['preview']})" if move["preview"] else "") for move in moves]
                screen.rows([("", with_commas(texts))])
            case "log":
                screen.narrated[self.seat] = 0
                self.narrate()
            case "hint":
                self._hint(argument)
            case "save":
                self._save(argument)
        return False

    def _help(self) -> None:
        game, screen = self.session.game, self.screen
        screen.say(game.name, "bold")
        screen.paragraph(f"{game.model.about} Type `rules` for the whole rulebook.", "  ")
        screen.say("Moves", "bold")
        screen.rows({form.usage: form.about.split() for form in game.model.forms_as_written}.items(), between=" ")
        screen.paragraph("Case and spaces do not matter, and you may cut words short while only one move fits.", "  ")
        for table in (each for each in game.model.enums.values() if each.about):
            screen.say(capitalised(screen.words.label(table.name)), "bold")
            screen.rows(((row, about.split()) for row, about in table.about.items()), between=" ")
        screen.say("Commands", "bold")
        screen.rows(((name, about.split()) for name, about in COMMANDS.items()), between=" ")
        screen.paragraph(
            "If a move has a command's name, put / before the command. Zones are listed bottom first.", "  "
        )

    def _hint(self, asked: str) -> None:
        session, game = self.session, self.session.game
        showing = self.screen.showing(session.state, self.seat)
        try:
            if asked not in ("", *hinting_agents(game)):
                raise AgentError(f"The bots that give hints are: {', '.join(hinting_agents(game))}")
            name = hinter(showing, session.names, asked)
        except AgentError as error:
            self.screen.paragraph(str(error))
            return
        try:
            self.screen.say(
                f"The bot '{name}' would play: {decide(make_agent(name, game), showing.state, session.seed)}"
            )
        except (AgentError, SpecError) as error:  # a bot's failure is no reason to end a person's game
            self.screen.say(f"The bot '{name}' has no hint:\n{error}")

    def _undo(self) -> bool:
        session, screen = self.session, self.screen
        # Where all is open, the last person to move may take it back though the next has been called.
        seats = [seat for seat in session.humans if seat == self.seat or not self._have_secrets()]
        points = [point for seat in seats if (point := undo_point(session.state, seat)) is not None]
        if not points:
            moved = any(
                event["event"] == "act" and event["player"] in seats for event in views.log(session.state, self.seat)
            )
            since = "chance or a secret has come out since your last move"
            screen.paragraph(f"There is nothing to undo: {since if moved else 'you have not moved yet'}.")
            return False
        screen.say(f"Taken back: {session.game.action(session.state.history[max(points)])}")
        session.go_back(max(points))
        for seat, told in screen.narrated.items():
            screen.narrated[seat] = min(told, len(views.log(session.state, seat)))
        self._wiped = min(self._wiped, screen.showing(session.state, self.seat).faded.stop)
        return True

    def _save(self, path: str) -> None:
        record = self.session.record
        if not path:
            self.screen.say(f"Every move is being saved in {record.path}" if record else "Give a name: save game.jsonl")
            return
        try:
            self.session.save_as(os.path.expanduser(path.strip("'\"")))
        except (WrongCall, ValueError) as error:
            self.screen.say(str(error))
        else:
            self.screen.say(f"Saved in {path}, and every further move will be.")


def _command(typed: str) -> str:
    word = typed.lower().removeprefix("/")
    return _ALIASES.get(word, word)
