#pragma once

#include "value/numeric.h"

// Powers and logarithms. A numeric result has the scale that PostgreSQL chooses, and is correctly rounded.
namespace fedb::numeric {

double FloatPower(double base, double exponent);
double FloatExp(double value);
void CheckLogarithm(double value);

// How the scale of a power with a whole exponent is chosen. PostgreSQL 16 began to go by the result's size.
enum class PowerScale : uint8_t { kByBase, kByResult };

Datum Power(const Datum& base, const Datum& exponent, PowerScale rule, Arena& arena);
Datum Exp(const Datum& value, Arena& arena);
Datum Ln(const Datum& value, Arena& arena);
Datum Log(const Datum& base, const Datum& value, Arena& arena);

}  // namespace fedb::numeric
