from stancetree.methods.default.method import DefaultMethod

__all__ = ["DefaultMethod"]
