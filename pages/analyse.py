"""Question the network, with the network in view."""

from ui.analyse.questions import answer_question
from ui.frames.beside_board import beside_board

beside_board(answer_question)
