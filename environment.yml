# Python, Pango and regreport, without admin rights. In a clone: conda env create -f environment.yml
name: regreport
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pango
  - pip
  - pip:
      - -e .[docx]
