"""Question the network, with the network in view."""

from ui.analyse.questions import pick_question
from ui.frames.beside_board import beside_board

beside_board(lambda document: pick_question()(document))
