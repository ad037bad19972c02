name: regcore
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.13.5
  - contourpy>=1.2.1
  - ipykernel>=6.29
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - jupyterlab>=4.7,<5
  - matplotlib-base>=3.10.7
  - nbclient>=0.10
  - nbconvert>=7.16.6
  - nbval>=0.11
  - numpy>=2.0
  - pandas>=2.2.2
  - pillow>=10.3
  - platformdirs>=4
  - scikit-learn>=1.8,<1.10
  - threadpoolctl>=3.5
  - pip
  - pip:
      - --editable . # also brings the other packages that pyproject.toml lists
