"""The Python that runs in the reader's browser, on Pyodide, with Keras on its NumPy back end."""
