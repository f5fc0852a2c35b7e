"""Names for the array types that pass between the parts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.signedinteger[Any]]
Booleans = NDArray[np.bool_]
Selection = slice | Integers
