seamless_library(navigation PUBLIC seamless_world PRIVATE fmt::fmt)

seamless_tests(navigation tests seamless::navigation seamless::importer seamless::sim)
