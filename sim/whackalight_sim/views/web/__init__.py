"""The board behind the web page in sim/web. It runs under Pyodide, with no thread or Pillow."""
