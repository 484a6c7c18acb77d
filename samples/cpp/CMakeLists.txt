find_package(PNG REQUIRED)

add_executable(tercet_demo demo.cpp)
target_link_libraries(tercet_demo PRIVATE Tercet::tercet PNG::PNG)
