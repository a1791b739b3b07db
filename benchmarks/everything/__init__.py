"""Time every feature through every interface, beside its peers: python -m benchmarks.everything DATA"""
