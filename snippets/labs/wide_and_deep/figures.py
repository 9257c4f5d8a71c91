"""The graph of Wide & Deep. The listings draw the other figures."""

from snippets.drawing.graph import model_graph
from snippets.record import Page

from .listings import model

page = Page()
page["graph"] = model_graph(model)
