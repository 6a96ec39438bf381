"""Write the whole relevance encoder's graph, which holds no weights, into the package."""

from stancetree.models.relevance import GRAPH
from stancetree.training.relevance.network import TokenStates

if __name__ == "__main__":
    TokenStates().export(GRAPH)
