"""From a picture to Plotly, Matplotlib, HTML and files."""
