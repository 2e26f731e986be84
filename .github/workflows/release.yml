# For a tag such as v0.1.0: builds and tests every package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  packages:
    runs-on: ubuntu-24.04
    # The scripts install the rest, from this release of Debian.
    container: debian:12
    timeout-minutes: 180
    steps:
      - name: Install what the actions need
        run: apt-get update -qq && apt-get install -qq bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
        with:
          # The compatibility check builds the first release.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check that the tag is the project's version
        run: |
          git config --global --add safe.directory "$PWD"
          grep -F "project(seamless VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Build the libraries, the npm package and the engines' packages
        run: scripts/build-sdk
      - name: Build the play page, which the server embeds
        run: viewer/web/build
      - name: Build and test the server
        run: .ci/run
      - name: Test the packages as they were built
        run: |
          scripts/check-sdk
          sdk/dotnet/check build/sdk/dotnet
          sdk/love/check build/sdk/love
          sdk/godot/check
          scripts/check-package
      - name: Gather them, with the .deb
        run: |
          mkdir release
          cpack --config build/CPackConfig.cmake -B build
          cp build/*.deb release
          cd build/sdk
          cp web/*.tgz dotnet/*.nupkg dotnet/*.tgz godot/*.zip love/*.zip ../../release
          for platform in windows-x64 linux-x64 linux-arm64 macos; do
            cmake -E tar cf "../../release/seamless-$platform-${GITHUB_REF_NAME#v}.zip" \
              --format=zip "$platform"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: release-packages
          path: release/
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: play-page
          path: build/play-page/
          if-no-files-found: error

  image:
    needs: packages
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: play-page
          path: build/play-page/
      - name: Build and test the image
        run: |
          docker/check-image
          image=seamless-server:${GITHUB_REF_NAME#v}
          docker build -f docker/Dockerfile -t "$image" .
          docker save "$image" | gzip >"${image/:/-image-}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: release-image
          path: seamless-server-image-*.tar.gz
          if-no-files-found: error

  # The only job that may write to the repository. It runs none of the project's code.
  attach:
    needs: [packages, image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * | tee "$RUNNER_TEMP/SHA256SUMS"
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes \
            ./* "$RUNNER_TEMP/SHA256SUMS"
