#include <seamless/client/internal/connection.hpp>
