# OpenSpiel 2.0.2 never notes that spades have been broken, so there they are led only from a hand with nothing else.
extends: spades
terms:
  may_lead(card): inherited and (card.suit != spades or all(other.suit == spades for other in hand[me]))
