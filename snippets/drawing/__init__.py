"""What the figures of several pages share: style, graphs, scenes and export."""
