# Pinned compilers, runtimes and peers are installed here.
export SCHEMAGEN_TOOLS ?= $(CURDIR)/.tools
# The directory of real provider schemas that conformance, e2e and bench read.
export CORPUS
# The directory of the sample diffs that conformance compares with.
export SAMPLES
# Narrows a run to the tests or benchmark rows that match.
RUN ?= .

INSTALL = conformance/tools/install
OUTSIDE = go -C conformance test -count=1 -run '$(RUN)'
LINT = "$(SCHEMAGEN_TOOLS)/linter/golangci-lint" run --allow-serial-runners

.PHONY: build generate test race cross lint verify conformance e2e bench dist

build:
	go build -o bin/ ./cmd/...

generate:
	go run ./internal/golden

test:
	go test ./...

race:
	go test -race ./...

# Code behind a build tag is checked only for its own system.
cross:
	GOOS=darwin GOARCH=arm64 go vet ./...
	GOOS=windows GOARCH=amd64 go vet ./...

lint:
	$(INSTALL) linter
	go vet ./... && $(LINT)
	cd conformance && go vet ./... && $(LINT)

verify:
	$(INSTALL) conda node python
	$(OUTSIDE) -timeout 20m ./verify/...

conformance:
	$(INSTALL) conda node python peers gopeers
	$(OUTSIDE) -timeout 4h -p 1 -v ./corpus/...

e2e:
	$(INSTALL) conda node python
	$(OUTSIDE) -timeout 1h -v ./e2e/...

bench:
	$(INSTALL) conda node python peers gopeers providers
	go -C conformance run ./bench -run '$(RUN)'

VERSION ?= $(shell git describe --tags --always --dirty)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

dist:
	go run ./internal/dist $(VERSION) $(PLATFORMS)
