// The newer name of stdafx.h.
#include "stdafx.h"
