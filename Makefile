# "make help" lists the targets.

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LDFLAGS := -X github.com/lagrangia/lagrangia/internal/cli.release=$(VERSION)
DIST     = lagrangia-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)

# Debian 12's plain rustc is too old for let-else.
RUSTC_PACKAGE := $(shell grep -qs bookworm /etc/os-release && echo rustc-web || echo rustc)
RUSTFMT_PACKAGE := $(subst rustc,rustfmt,$(RUSTC_PACKAGE))

# Outside programs, as PROGRAM or PROGRAM:DEBIAN-PACKAGE.
RUN_TOOLS   := z3
TEST_TOOLS  := $(RUN_TOOLS) rustc:$(RUSTC_PACKAGE) cargo:$(RUSTC_PACKAGE:rustc%=cargo%) bwrap:bubblewrap prlimit:util-linux rustfmt:$(RUSTFMT_PACKAGE) git cvc5 eprover chromium
SLURM_TOOLS := $(RUN_TOOLS) slurmctld slurmd sbatch:slurm-client ip:iproute2 unshare:util-linux jq

.PHONY: build run test test-race test-lean test-slurm fuzz picture lint bench dist clean help run-tools test-tools

build: ## build bin/lagrangia
	go build -ldflags '$(LDFLAGS)' -o bin/lagrangia ./cmd/lagrangia

run: run-tools build ## test the claim; ARGS='--seed 7' passes flags
	bin/lagrangia falsify $(ARGS)

test: test-tools ## run the tests
	go test ./...

test-race: test-tools ## run the tests under the race detector
	go test -race -timeout 60m ./...

test-lean: test-tools ## test claim against a real Lean 4, which must be on PATH
	@command -v lean >/dev/null || { echo "Put Lean 4 on PATH first: elan installs it, and conda-forge has lean4." >&2; exit 1; }
	go test -tags lean -run Lean ./internal/claim/...

test-slurm: build ## run the job array on a real one-node Slurm (as root or through sudo)
	@scripts/need.sh $(SLURM_TOOLS)
	scripts/slurm/test.sh bin/lagrangia

fuzz: test-tools ## fuzz every target in turn; FUZZTIME=5m for longer
	scripts/fuzz.sh $(or $(FUZZTIME),30s)

picture: build ## refresh docs/report.png from the default run
	@scripts/need.sh $(RUN_TOOLS) chromium
	bin/lagrangia falsify --format html > bin/report.html
	scripts/chromium.sh --hide-scrollbars --window-size=1000,1436 --screenshot=docs/report.png bin/report.html

lint: ## run go vet and golangci-lint
	go vet ./...
	scripts/lint.sh ./...

bench: test-tools ## measure each path beside its baseline; BENCH=Verify selects
	@scripts/need.sh spin rumur time
	go test -p 1 -run '^$$' -bench '$(or $(BENCH),.)' -timeout 60m ./...

dist: ## pack dist/lagrangia-VERSION-OS-ARCH.tar.gz
	rm -rf dist/$(DIST)
	go build -trimpath -ldflags '-s -w $(LDFLAGS)' -o dist/$(DIST)/lagrangia ./cmd/lagrangia
	cp -R LICENSE README.md docs examples dist/$(DIST)/
	mkdir -p dist/$(DIST)/scripts/slurm
	cp scripts/slurm/submit.sh scripts/slurm/*.sbatch dist/$(DIST)/scripts/slurm/
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)
	rm -rf dist/$(DIST)

clean: ## remove what was built
	rm -rf bin dist .tools

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run-tools:
	@scripts/need.sh $(RUN_TOOLS)

test-tools:
	@scripts/need.sh $(TEST_TOOLS)
