name: Bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A bundle needs the glibc that it was built on, so Linux's is an old one.
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          # On Windows, 3.13 makes a new private folder private.
          python-version: ${{ runner.os == 'Windows' && '3.13' || '3.11' }}
          cache: pip
          cache-dependency-path: packaging/constraints.txt

      - name: Take in Apple's credentials, if there are any
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
        run: |
          [ -n "$CERTIFICATE" ] || exit 0
          keychain="$RUNNER_TEMP/signing.keychain-db"
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain"
          security default-keychain -s "$keychain"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/signing.p12"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/signing.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" > /dev/null
          echo "MACOS_SIGNING_IDENTITY=$IDENTITY" >> "$GITHUB_ENV"
          [ -n "$APPLE_ID" ] || exit 0
          xcrun notarytool store-credentials memlens --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
          echo "MACOS_NOTARY_PROFILE=memlens" >> "$GITHUB_ENV"

      - name: Get Inno Setup
        if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress

      - run: python packaging/bundle.py

      - name: Install the .deb, and do the main job
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ./dist/*.deb desktop-file-utils xvfb
          desktop-file-validate /usr/share/applications/memlens.desktop
          xvfb-run -a python packaging/main_job.py /usr/bin/memlens --model --window

      - name: Install from the disk image, and do the main job
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Memlens.app" /Applications/Memlens.app
          hdiutil detach "$RUNNER_TEMP/image"
          python packaging/main_job.py /Applications/Memlens.app/Contents/MacOS/memlens --model --window

      - name: Run the installer, and do the main job
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Start-Process -Wait (Get-Item dist\*-setup.exe).FullName '/VERYSILENT /SUPPRESSMSGBOXES'
          python packaging/main_job.py "$env:LOCALAPPDATA\Programs\Memlens\memlens.exe" --model --window

      - uses: actions/upload-artifact@v4
        with:
          name: memlens-${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.dmg
            dist/*-setup.exe
          if-no-files-found: error
          compression-level: 0
