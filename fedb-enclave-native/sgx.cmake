# Builds the trusted core as a signed SGX enclave, with the JNI library that loads it. docs/attestation.md has the variables.

foreach(pair SGX_MODE=SIM SGX_HEAP_MB= SGX_THREADS=32 SGX_DEBUG=0 SGX_SIGNING_KEY= SGX_CXXFLAGS= SGX_LIBRARIES=lib64)
  string(REGEX MATCH "([^=]+)=(.*)" pair "${pair}")
  set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
  if(DEFINED ENV{${CMAKE_MATCH_1}})
    set(${CMAKE_MATCH_1} "$ENV{${CMAKE_MATCH_1}}")
  endif()
endforeach()

set(sdk "${FEDB_SGX_SDK}")
set(sgx "${CMAKE_BINARY_DIR}/sgx")
if(NOT EXISTS "${sdk}/bin/x64/sgx_sign")
  message(FATAL_ERROR "SGX_SDK must name an installed Intel SGX SDK, which ${sdk} is not")
endif()
if(SGX_MODE STREQUAL "HW")
  set(hardware true)
  set(sim "")
  set(usual_heap 4096)
  if(NOT EXISTS "${SGX_SIGNING_KEY}")
    message(FATAL_ERROR "A hardware build needs your key in SGX_SIGNING_KEY; make one with: openssl genrsa -3 3072")
  endif()
elseif(SGX_MODE STREQUAL "SIM")
  set(hardware false)
  set(sim _sim)
  set(usual_heap 1024)
  if(NOT SGX_SIGNING_KEY)
    set(SGX_SIGNING_KEY "${sgx}/throwaway.pem")
    add_custom_command(OUTPUT "${SGX_SIGNING_KEY}" COMMAND openssl genrsa -3 -out "${SGX_SIGNING_KEY}" 3072 COMMENT "")
  endif()
else()
  message(FATAL_ERROR "SGX_MODE must be HW or SIM")
endif()

if(NOT SGX_HEAP_MB)
  set(SGX_HEAP_MB ${usual_heap})
endif()
math(EXPR heap_bytes "${SGX_HEAP_MB} << 20" OUTPUT_FORMAT HEXADECIMAL)
math(EXPR debug_disabled "1 - ${SGX_DEBUG}")
configure_file("${main}/sgx/config.xml.in" "${sgx}/config.xml" @ONLY)
file(CONFIGURE OUTPUT "${FEDB_LIBRARY_DIRECTORY}/sgx.properties" CONTENT "mode=${SGX_MODE}\nheapMb=${SGX_HEAP_MB}\n")

add_custom_command(
  OUTPUT "${sgx}/fedb_t.c" "${sgx}/fedb_t.h" "${sgx}/fedb_u.c" "${sgx}/fedb_u.h"
  COMMAND "${sdk}/bin/x64/sgx_edger8r" --search-path "${sdk}/include" "${main}/sgx/fedb.edl"
  DEPENDS "${main}/sgx/fedb.edl"
  WORKING_DIRECTORY "${sgx}"
  COMMENT "")
add_custom_target(bridges DEPENDS "${sgx}/fedb_t.c" "${sgx}/fedb_u.c")
enable_language(C)

file(GLOB trusted_sources CONFIGURE_DEPENDS "${main}/sgx/*.cc")
add_executable(enclave ${core_sources} ${trusted_sources} "${generated}/tables.cc" "${sgx}/fedb_t.c")
add_dependencies(enclave bridges generated)
set_source_files_properties(${trusted_sources} "${generated}/tables.cc" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The two warnings that are off come from the SDK's own headers.
separate_arguments(mitigations UNIX_COMMAND "${SGX_CXXFLAGS}")
target_compile_options(enclave PRIVATE -nostdinc -Wno-maybe-uninitialized -Wno-array-bounds -ffunction-sections -fdata-sections ${mitigations}
  "$<$<COMPILE_LANGUAGE:CXX>:-nostdinc++;-isystem${sdk}/include/libcxx>" "-isystem${sdk}/include/tlibc" "-isystem${sdk}/include")
target_include_directories(enclave PRIVATE "${main}" "${sgx}")
target_link_directories(enclave PRIVATE "${sdk}/${SGX_LIBRARIES}")
target_link_options(enclave PRIVATE -nostdlib -pie ${mitigations}
  "LINKER:--no-undefined,-z,relro,-z,now,-z,noexecstack,-Bstatic,-Bsymbolic,--export-dynamic,--gc-sections"
  "LINKER:-eenclave_entry,--defsym,__ImageBase=0,--version-script=${main}/sgx/enclave.lds")
target_link_libraries(enclave PRIVATE
  "-Wl,--whole-archive -lsgx_tswitchless -lsgx_trts${sim} -Wl,--no-whole-archive"
  "-Wl,--start-group -lsgx_tstdc -lsgx_tcxx -lsgx_tcrypto -lsgx_tservice${sim} -Wl,--end-group"
  gcc) # For the 128-bit arithmetic that the SDK lacks.

set(signed "${FEDB_LIBRARY_DIRECTORY}/fedb-enclave.signed.so")
add_custom_command(
  OUTPUT "${signed}"
  COMMAND "${sdk}/bin/x64/sgx_sign" sign -key "${SGX_SIGNING_KEY}" -enclave $<TARGET_FILE:enclave>
          -config "${sgx}/config.xml" -out "${signed}" -dumpfile "${sgx}/metadata.txt" > "${sgx}/signing.log" 2>&1
          || (cat "${sgx}/signing.log" && false)
  COMMAND "${CMAKE_COMMAND}" "-DMETADATA=${sgx}/metadata.txt" "-DPOLICY=${FEDB_LIBRARY_DIRECTORY}/policy.properties"
          -P "${CMAKE_SOURCE_DIR}/measurement.cmake"
  DEPENDS enclave "${sgx}/config.xml" "${SGX_SIGNING_KEY}"
  COMMENT "")
add_custom_target(signed ALL DEPENDS "${signed}")

file(GLOB host_sources CONFIGURE_DEPENDS "${main}/sgx/host/*.cc")
add_library(fedb-sgx SHARED ${host_sources} "${main}/jni/boundary_jni.cc" "${main}/jni/java_host.cc"
  "${main}/jni/core_dumps_jni.cc" "${sgx}/fedb_u.c")
add_dependencies(fedb-sgx bridges)
set_target_properties(fedb-sgx PROPERTIES UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY "${FEDB_LIBRARY_DIRECTORY}" SKIP_BUILD_RPATH ON)
target_compile_definitions(fedb-sgx PRIVATE FEDB_SGX_THREADS=${SGX_THREADS} FEDB_SGX_DEBUG=${SGX_DEBUG} FEDB_SGX_HARDWARE=${hardware})
target_include_directories(fedb-sgx PRIVATE "${main}" "${sgx}")
target_include_directories(fedb-sgx SYSTEM PRIVATE "${sdk}/include" ${jni_headers})
target_link_directories(fedb-sgx PRIVATE "${sdk}/lib64")
target_link_libraries(fedb-sgx PRIVATE
  "-Wl,--whole-archive -lsgx_uswitchless -Wl,--no-whole-archive" sgx_urts${sim} software ${CMAKE_DL_LIBS})
target_link_options(fedb-sgx PRIVATE ${jni_link_options})
if(sim)
  # The simulator's libraries are only in the SDK, whose libsgx_urts is a stub that hardware must not find.
  target_link_options(fedb-sgx PRIVATE "LINKER:--disable-new-dtags,-rpath,${sdk}/lib64")
endif()
