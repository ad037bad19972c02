"""What we add to JupyterLab and JupyterLite. The JavaScript has no build step."""
