"""The mock exam's problems, each in several parts that chain lessons."""
