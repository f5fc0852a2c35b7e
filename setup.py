"""The packages are found here, since pyproject.toml cannot both find them and add templates/."""

from setuptools import find_packages, setup

setup(packages=[*find_packages(include=["regreport*"]), "regreport.templates"])
