name: CSV to JSON
comments: Converts each CSV file to JSON. A file that cannot be read goes to a quarantine folder, unchanged.

parameters:
  input.dir: in
  output.dir: out/json
  quarantine.dir: out/quarantine

steps:
  Read:
    GetFile: {Input Directory: "#{input.dir}", File Filter: '.*\.csv', Keep Source File: true}

  Convert:
    ConvertRecord:
      Record Reader:
        CSVReader: {Treat First Line as Header: true}
      Record Writer:
        JsonRecordSetWriter:
    routes: {failure: Quarantine}

  Rename:
    UpdateAttribute:
      filename: ${filename:substringBeforeLast('.')}.json

  Write:
    PutFile: {Directory: "#{output.dir}", Conflict Resolution Strategy: replace}
    routes: {failure: Write}
    terminate: [success]

  Quarantine:
    PutFile: {Directory: "#{quarantine.dir}", Conflict Resolution Strategy: replace}
    routes: {failure: Quarantine}
    terminate: [success]

chain: [Read, Convert, Rename, Write]
