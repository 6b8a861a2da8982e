name: shapes
comments: Adds a field to records of any shape, and files them by their kind.
parameters: {input: in, output: out}

services:
  Reader:
    JsonTreeReader:
  Writer:
    JsonRecordSetWriter:

steps:
  Read:
    GetFile: {Input Directory: "#{input}", Batch Size: 1}
    routes: {success: Mark}
  Mark:
    UpdateRecord: {Record Reader: Reader, Record Writer: Writer, /status: seen}
    routes: {success: By kind}
    terminate: [failure]
  By kind:
    PartitionRecord: {Record Reader: Reader, Record Writer: Writer, kind: /kind}
    routes: {success: Write}
    terminate: [failure, original]
  Write:
    PutFile: {Directory: "#{output}/${kind}"}
    terminate: [success, failure]
