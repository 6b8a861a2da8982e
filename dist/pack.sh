#!/usr/bin/env bash
# Packs what the build made: the core, and for each connector an archive that unpacks into the same folder.
set -euo pipefail
cd "$(dirname "$0")"
version=$1
name=millrace-$version
built=../cli/target
stage=target/stage
release=$stage/$name

archive() {
  local file=target/$1-$version.tar.gz
  shift
  # Jars are compressed already.
  tar -C $stage -cf - "$@" | gzip -1 >"$file"
}

# The folder of libraries keeps those of earlier builds too. The manifest says which count.
copy_with_libraries() {
  local jar=$1 to=$2 library
  cp "$jar" "$to"
  (cd target && "$JAVA_HOME/bin/jar" xf "../$jar" META-INF/MANIFEST.MF)
  for library in $(tr -d '\r' <target/META-INF/MANIFEST.MF | sed -n '/^Class-Path:/,/^[^ ]/p' | grep '^ \|^Class-Path:' |
    sed 's/^ //; s/^Class-Path: //' | tr -d '\n'); do
    mkdir -p "$to/${library%/*}"
    cp "${jar%/*}/$library" "$to/$library"
  done
}

source ../.mvn/find-jdk.sh
rm -rf $stage target/*.tar.gz
mkdir -p "$release"/{connectors,completion}
cp -R files/. ../{README.md,CHANGELOG.md,CONTRIBUTING.md,LICENSE,docs} "$release"
cp ../.mvn/find-jdk.sh "$release/bin"
tar -C .. --exclude=target --exclude=.millrace --exclude=out --exclude='*.db' -cf - examples | tar -C "$release" -xf -
copy_with_libraries $built/millrace.jar "$release"
"$release/bin/millrace" completion >"$release/completion/millrace.bash"

# The core has each connector's own small jar, so that it can name the archive that a flow needs.
cp $built/connectors/*.jar "$release/connectors"
archive millrace "$name"

for jar in "$built"/connectors/*.jar; do
  connector=$(basename "$jar" .jar)
  copy_with_libraries "$jar" "$release/connectors"
  archive "millrace-$connector" "$name/connectors/$connector"
done
rm -rf $stage
