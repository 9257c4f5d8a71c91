"""Foundations: the classic ConvNets, each one's idea built and counted, and transfer learning."""
