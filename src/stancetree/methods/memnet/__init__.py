from stancetree.methods.memnet.method import MemnetMethod

__all__ = ["MemnetMethod"]
