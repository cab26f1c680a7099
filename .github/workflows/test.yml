name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: "macOS 15, Xcode 26.0", os: macos-15, xcode: /Applications/Xcode_26.0.app }
          - { name: "macOS 26", os: macos-26, xcode: /Applications/Xcode.app }
          - { name: "Linux, Swift 6.2", os: ubuntu-24.04, container: "swift:6.2" }
          - { name: "Linux, Swift 6.3", os: ubuntu-24.04, container: "swift:6.3" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      DEVELOPER_DIR: ${{ matrix.xcode }}
    steps:
      - uses: actions/checkout@v4
      - name: Install what the Swift image lacks
        if: matrix.container
        run: apt-get update -qq && apt-get install -y -qq make procps
      - run: swift --version
      - run: make build
      - name: make run opens the sample
        run: |
          Scripts/require tmux
          tmux -u new-session -d -x 120 -y 40 'make run'
          for _ in $(seq 180); do
            if tmux capture-pane -p | grep -q '8 errors'; then exit 0; fi
            sleep 1
          done
          tmux capture-pane -p
          exit 1
      - run: make test
      - name: The installed program works without the build
        if: ${{ !cancelled() }}
        run: |
          make install PREFIX="$HOME/.local"
          rm -rf .build
          PATH="$HOME/.local/bin:$PATH"
          sample=Samples/Responses/1-feed
          codascope check "$sample/response.json" --source "$sample" --model Feed \
            --keys convertFromSnakeCase --dates iso8601 | grep '8 errors'
          codascope suggest "$sample/response.json" --source "$sample" | grep convertFromSnakeCase
          codascope learn --list | grep snake-case
      - name: The library builds for iOS
        if: ${{ matrix.xcode && !cancelled() }}
        run: xcodebuild build -scheme DecodingDiagnostics -destination generic/platform=iOS
