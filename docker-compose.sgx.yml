# Runs fedb-server in an SGX enclave, which the clinic attests. Give it after docker-compose.yml; see docs/installing.md.

services:
  fedb-server:
    build:
      context: .
      dockerfile: docker/sgx.Dockerfile
      target: server
      args:
        SGX_BASE_IMAGE: ${SGX_BASE_IMAGE:?name an image that has the SGX and DCAP libraries}
    devices:
      - /dev/sgx_enclave:/dev/sgx_enclave
      - /dev/sgx_provision:/dev/sgx_provision
    group_add:
      - ${SGX_ENCLAVE_GID:?give the number of the group of /dev/sgx_enclave}
      - ${SGX_PROVISION_GID:?give the number of the group of /dev/sgx_provision}
    environment:
      FEDB_COLLATERAL: ${SGX_COLLATERAL:?give the URL of a PCCS}

  clinic:
    environment:
      CLINIC_MODE: sgx
      FEDB_ATTESTATION: sgx
      FEDB_ENCLAVE_MEASUREMENT: ${SGX_MEASUREMENT:?give the enclaveMeasurement that scripts/build printed}
