#pragma once

#include "value/datum.h"

namespace fedb::notation {

// As PostgreSQL writes a real or a double: the fewest digits that lie strictly nearer to it than to its neighbours.
Buffer WriteFloat(double value, Type type);

}  // namespace fedb::notation
