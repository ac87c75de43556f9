cmake_minimum_required(VERSION 3.16)
project(fedb-enclave CXX)

set(FEDB_TESTS "" CACHE STRING "What to build with sanitizers, in place of the JNI library: unit, thread or fuzz")
set(FEDB_JAVA_HOME "" CACHE PATH "The JDK whose JNI headers to use")
set(FEDB_SGX_SDK "" CACHE PATH "An installed Intel SGX SDK, to build the SGX enclave as well")
set(FEDB_LIBRARY_DIRECTORY "${CMAKE_BINARY_DIR}" CACHE PATH "Where the JNI library goes")

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "FEDB's enclave builds only on Linux")
endif()

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)
set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)

find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

set(main "${CMAKE_SOURCE_DIR}/src/main/cpp")
set(tools "${CMAKE_SOURCE_DIR}/src/tools")

# All build directories share these. Maven copies ICU's jars before it runs CMake, so it is only asked in other builds.
set(icu "${CMAKE_SOURCE_DIR}/target/icu")
set(generated "${CMAKE_SOURCE_DIR}/target/collation")
if(NOT EXISTS "${icu}")
  execute_process(COMMAND mvn -B -q dependency:copy@icu WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
endif()
file(GLOB icu_jars CONFIGURE_DEPENDS "${icu}/*.jar")
if(NOT icu_jars)
  message(FATAL_ERROR "Maven did not copy ICU's jars to ${icu}")
endif()
list(GET icu_jars -1 newest_icu)
file(GLOB generators CONFIGURE_DEPENDS "${tools}/*.java")

add_executable(transform "${tools}/transform.cc")
add_custom_command(
  OUTPUT "${generated}/tables.cc"
  COMMAND "${FEDB_JAVA_HOME}/bin/javac" -encoding UTF-8 -d "${generated}" -cp "${newest_icu}" ${generators}
  COMMAND "${FEDB_JAVA_HOME}/bin/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "${generated}" CollationTables
          "${generated}/tables.cc" $<TARGET_FILE:transform> ${icu_jars}
  DEPENDS ${generators} ${icu_jars} "${tools}/transform.cc"
  COMMENT ""
  VERBATIM)
add_custom_target(generated DEPENDS "${generated}/tables.cc")
add_dependencies(generated transform)

# Nothing else waits for the tables, so they are made while the core compiles.
add_library(tables OBJECT "${generated}/tables.cc")
add_dependencies(tables generated)
target_include_directories(tables PRIVATE "${main}")

# Fused multiply-adds would round differently from PostgreSQL.
add_compile_options(-Wall -Wextra -ffp-contract=off)
if(FEDB_TESTS)
  find_package(GTest REQUIRED)
  set(sanitizers_unit address,undefined)
  set(sanitizers_thread thread)
  set(sanitizers_fuzz address,undefined,fuzzer-no-link)
  add_compile_options(-Werror -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=${sanitizers_${FEDB_TESTS}} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${sanitizers_${FEDB_TESTS}})
else()
  add_compile_options(-O2 -fstack-protector-strong)
endif()

file(GLOB core_sources CONFIGURE_DEPENDS
  "${main}/base/*.cc" "${main}/value/*.cc" "${main}/store/*.cc" "${main}/exec/*.cc" "${main}/enclave/*.cc"
  "${main}/collation/*.cc")
add_library(core OBJECT ${core_sources})
target_include_directories(core PUBLIC "${main}")

add_library(software OBJECT "${main}/software/platform.cc" "${main}/software/cache_file.cc")
target_link_libraries(software PUBLIC OpenSSL::Crypto Threads::Threads)
target_include_directories(software PRIVATE "${main}")

set(jni_headers "${FEDB_JAVA_HOME}/include" "${FEDB_JAVA_HOME}/include/linux")
set(jni_link_options "LINKER:--version-script=${main}/jni/exports.map,-z,defs,-z,relro,-z,now")
file(GLOB jni_sources CONFIGURE_DEPENDS "${main}/jni/*.cc")
add_library(fedb-enclave SHARED ${jni_sources})
target_include_directories(fedb-enclave SYSTEM PRIVATE ${jni_headers})
target_link_libraries(fedb-enclave PRIVATE core tables software)
target_link_options(fedb-enclave PRIVATE ${jni_link_options})
set_target_properties(fedb-enclave PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${FEDB_LIBRARY_DIRECTORY}")

if(FEDB_SGX_SDK)
  include(sgx.cmake)
endif()

set(test "${CMAKE_SOURCE_DIR}/src/test/cpp")
if(FEDB_TESTS STREQUAL "fuzz")
  add_executable(fuzzer "${test}/fuzz/main.cc" "${test}/fuzz_plans.cc" "${test}/fuzz_log.cc" "${test}/fuzz_pages.cc")
  target_include_directories(fuzzer PRIVATE "${test}")
  target_link_libraries(fuzzer PRIVATE core tables software GTest::GTest -fsanitize=fuzzer)
elseif(FEDB_TESTS)
  set(test_pattern_unit "*.cc")
  set(test_pattern_thread "concurrency_test.cc")
  file(GLOB test_sources CONFIGURE_DEPENDS "${test}/${test_pattern_${FEDB_TESTS}}")
  add_executable(core_tests ${test_sources})
  target_link_libraries(core_tests PRIVATE core tables software GTest::GTest GTest::Main)
endif()
