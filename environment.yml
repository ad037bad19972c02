name: regcore
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - contourpy>=1.2
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbval>=0.11
  - numpy>=2.0
  - pillow>=10.3
  - pip
  - pip:
      - --editable .
