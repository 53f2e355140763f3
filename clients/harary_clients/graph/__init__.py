"""Pictures and files of a state graph. They need neither numba nor Graphviz."""
