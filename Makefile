PREFIX ?= /usr/local
# zsh leaves the tilde in PREFIX=~/.local alone.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
SHARED ?= ../shared
BINARY = .build/release/codascope
SAMPLE = Samples/Responses/1-feed

.PHONY: run test build lint bench install uninstall dist packages

run: build
	@$(BINARY) $(SAMPLE)/response.json --source $(SAMPLE)/Model.swift --model Feed --keys convertFromSnakeCase --dates iso8601

test: packages
	swift test

build: packages
	swift build -c release --product codascope $(SWIFTFLAGS)

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests Samples

packages:
	@.ci/packages

bench: build
	swift build -c release --product Benchmarks
	python3 Tests/Benchmarks/compare.py .build/release $(SHARED) $(ONLY)

install: build
	@.ci/stage "$(DESTDIR)$(PREFIX)"
	@echo "Installed $(DESTDIR)$(PREFIX)/bin/codascope"

uninstall:
	cd "$(DESTDIR)$(PREFIX)" && rm -rf bin/codascope libexec/codascope share/man/man1/codascope.1 \
	  share/bash-completion/completions/codascope share/zsh/site-functions/_codascope \
	  share/fish/vendor_completions.d/codascope.fish

dist: build
	@name="codascope-$$($(BINARY) --version | cut -d' ' -f2)-$$(uname -s | tr A-Z a-z)-$$(uname -m)"; \
	rm -rf .dist && .ci/stage ".dist/$$name" --with-runtime && tar -C .dist -czf ".dist/$$name.tar.gz" "$$name" && \
	echo "Wrote .dist/$$name.tar.gz"
