name: http
comments: Receives posts, each of which rests in a bin on disk before it is answered, and writes them out in batches.
parameters: {port: 0, output: out}

steps:
  Listen:
    ListenHTTP: {Hostname: 127.0.0.1, Listening Port: "#{port}"}
    routes: {success: Merge}
  Merge:
    MergeContent:
      Minimum Number of Entries: 5000
      Maximum Number of Entries: 5000
      Max Bin Age: 1 min
      Delimiter Strategy: Text
      Demarcator: "\n"
    routes: {merged: Write}
    terminate: [original, failure]
  Write:
    PutFile: {Directory: "#{output}"}
    terminate: [success, failure]
