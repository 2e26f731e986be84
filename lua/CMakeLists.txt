seamless_library(lua PUBLIC seamless_rules PRIVATE fmt::fmt PkgConfig::lua)
