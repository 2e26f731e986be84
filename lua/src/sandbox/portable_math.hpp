// Each platform's own functions round in their own way. These use only arithmetic that IEEE 754
// fixes, so they give the same bits everywhere, and are right to about fourteen digits.
#pragma once

namespace seamless::lua::portable {

double sin(double angle);
double cos(double angle);
double atan2(double y, double x);
double exp(double power);
double log(double number);
double log2(double number);
double log10(double number);
double pow(double base, double power);

}  // namespace seamless::lua::portable
