seamless_library(client PUBLIC seamless::sim seamless::protocol PRIVATE fmt::fmt PkgConfig::sodium)
