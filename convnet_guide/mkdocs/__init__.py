"""All that knows of MkDocs or Material: the plugin, the theme and every patch."""
