# `make` builds bin/bot for this machine. `make bin/linux-x86_64/bot` builds a static program.

DEBIAN_PACKAGES := g++ make pkg-config libgrpc++-dev libprotobuf-dev protobuf-compiler protobuf-compiler-grpc
HOMEBREW_PACKAGES := pkgconf grpc

CXXFLAGS ?= -O2 -Wall
LIBRARIES := grpc++ protobuf
COMPILE = $(CXX) -std=c++17 $(CXXFLAGS) -I$(OBJ) $$(pkg-config --cflags $(LIBRARIES)) -c $< -o $@

HOST := $(shell uname -sm | tr 'A-Z ' 'a-z-')
# By host, since a container may build in the same folder.
OBJ := obj/$(HOST)
SOURCES := $(wildcard src/*.cc src/*.cpp)
HEADERS := $(wildcard src/*.h src/*.hpp)
OBJECTS := $(SOURCES:src/%=$(OBJ)/%.o) $(OBJ)/spades.pb.o $(OBJ)/spades.grpc.pb.o

bin/bot: $(OBJECTS)
	mkdir -p $(@D)
	$(CXX) $^ -o $@ $$(pkg-config --libs $(LIBRARIES))

bin/$(HOST)/bot: $(OBJECTS)
	test -f "$$(pkg-config --variable=libdir grpc++)/libgrpc++.a" || test -f "$$($(CXX) -print-file-name=libgrpc++.a)" || { \
	  echo "This system has no static gRPC. To play here, delete [target.$(HOST)] from bot.toml."; \
	  $(call ask-for-container,$(HOST)); }
	mkdir -p $(@D)
	$(CXX) -static -s $^ -o $@ -Wl,--start-group $$(pkg-config --static --libs $(LIBRARIES)) -Wl,--end-group

# Another platform's program is accepted for as long as it is newer than the sources.
bin/%/bot: $(SOURCES) $(HEADERS) proto/spades.proto
	$(call ask-for-container,$*)

ask-for-container = \
  echo "Let the server build it, with: arena submit --source"; \
  echo "Or build for $(1) on Debian, with this command in the bot's folder, and then try again:"; \
  echo '  docker run --rm --platform $(subst -,/,$(1)) -v "$$PWD:/bot" -w /bot debian:12 sh -c \'; \
  echo '    "apt-get update && apt-get install -y $(DEBIAN_PACKAGES) && make bin/$(1)/bot"'; \
  exit 1

$(OBJ)/%.o: src/% $(HEADERS) $(OBJ)/spades.pb.cc
	$(COMPILE)

$(OBJ)/spades.pb.o $(OBJ)/spades.grpc.pb.o: %.o: %.cc
	$(COMPILE)

$(OBJ)/spades.grpc.pb.cc: $(OBJ)/spades.pb.cc ;

$(OBJ)/spades.pb.cc: proto/spades.proto
	{ pkg-config --exists $(LIBRARIES) && command -v protoc && command -v grpc_cpp_plugin; } >/dev/null 2>&1 || { \
	  echo "gRPC for C++ is not installed."; \
	  echo "  Debian, Ubuntu: sudo apt-get install $(DEBIAN_PACKAGES)"; \
	  echo "  macOS: brew install $(HOMEBREW_PACKAGES)"; \
	  exit 1; }
	mkdir -p $(OBJ)
	protoc -Iproto --cpp_out=$(OBJ) --grpc_out=$(OBJ) \
	  --plugin=protoc-gen-grpc="$$(command -v grpc_cpp_plugin)" $<
