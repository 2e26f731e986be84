seamless_library(games PUBLIC seamless_rules PRIVATE fmt::fmt)
