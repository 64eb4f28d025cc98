# Fails a pull request that makes the program run over 2% more instructions.
# Save it as .github/workflows/performance.yml, and change the two lines that are marked.
name: Performance
on: pull_request

jobs:
  compare:
    runs-on: ubuntu-latest
    container: debian:12
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: old
      - uses: actions/checkout@v4
        with:
          path: new

      # Callgaze's "./dev package" builds this file. Commit it, or fetch it from where you keep it.
      - name: Install Callgaze
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ./new/ci/callgaze.deb valgrind gcc libc6-dev

      - name: Record both versions
        run: |
          for side in old new; do
            cd $side
            gcc -g -O1 -fno-inline words.c -o words  # change: how your program is built
            callgaze-cli record --with callgrind -o ../$side.callgrind -- ./words 3000  # change: how it is run
            cd ..
          done

      - name: Compare them
        run: |
          callgaze-cli export --view flame --base old.callgrind new.callgrind -o report.html
          callgaze-cli compare --markdown --fail-above 2 old.callgrind new.callgrind | tee -a "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: profiles
          path: |
            report.html
            *.callgrind
