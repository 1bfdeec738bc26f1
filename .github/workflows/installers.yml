name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: [packaging/**, pyproject.toml, .github/workflows/installers.yml]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: installers-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # A pull request's code is never handed a key.
  MAY_SIGN: ${{ github.event_name != 'pull_request' }}

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12 # the oldest system that the package is to run on
      options: --privileged --init # to enter the clean root
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git gnupg
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Take the signing key, if there is one
        if: env.MAY_SIGN == 'true'
        env:
          KEY: ${{ secrets.GPG_PRIVATE_KEY }}
        run: |
          [[ $KEY ]] || exit 0
          gpg --batch --import <<<"$KEY"
          fingerprint=$(gpg --list-secret-keys --with-colons | awk -F: '$1 == "fpr" && !seen++ { print $10 }')
          echo "RECLEDGER_GPG_KEY=$fingerprint" >>"$GITHUB_ENV"
      - run: ./run package --check
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: dist/
          compression-level: 0
          if-no-files-found: error

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: choco install nsis --yes --no-progress
      - name: Take the signing certificate, if there is one
        if: env.MAY_SIGN == 'true'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
        run: |
          [[ $CERTIFICATE ]] || exit 0
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.pfx"
          echo "RECLEDGER_WINDOWS_CERTIFICATE=$RUNNER_TEMP/signing.pfx" >>"$GITHUB_ENV"
      - run: python packaging/package.py --check
        env:
          RECLEDGER_WINDOWS_PASSWORD: ${{ env.MAY_SIGN == 'true' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
          RECLEDGER_WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/
          compression-level: 0
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Take the signing certificate and the notary's key, if there are any
        if: env.MAY_SIGN == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          NOTARY_KEY: ${{ secrets.MACOS_NOTARY_KEY }}
        run: |
          [[ $CERTIFICATE ]] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db
          lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -lut 7200 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
          identity=$(security find-identity -v -p codesigning "$keychain" | awk 'NR == 1 { print $2 }')
          echo "RECLEDGER_MACOS_IDENTITY=$identity" >>"$GITHUB_ENV"
          [[ $NOTARY_KEY ]] || exit 0
          echo "$NOTARY_KEY" >"$RUNNER_TEMP/notary.p8"
          echo "RECLEDGER_NOTARY_KEY=$RUNNER_TEMP/notary.p8" >>"$GITHUB_ENV"
      - run: python packaging/package.py --check
        env:
          RECLEDGER_NOTARY_KEY_ID: ${{ vars.MACOS_NOTARY_KEY_ID }}
          RECLEDGER_NOTARY_ISSUER: ${{ vars.MACOS_NOTARY_ISSUER }}
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/
          compression-level: 0
          if-no-files-found: error
