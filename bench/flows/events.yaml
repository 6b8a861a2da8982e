name: events
comments: Makes a FlowFile of each event, classifies it by attributes, and merges the events again by kind and day.
parameters: {input: in, output: out}

steps:
  Read:
    GetFile: {Input Directory: "#{input}", Batch Size: 1}
    routes: {success: Split}
  Split:
    SplitText: {Line Split Count: 1}
    routes: {splits: Extract}
    terminate: [failure, original]
  Extract:
    EvaluateJsonPath: {Destination: flowfile-attribute, action: $.action, at: $.at, score: $.measures.score}
    routes: {matched: Classify}
    terminate: [failure, unmatched]
  Classify:
    UpdateAttribute:
      shelf: ${action:toUpper()}-${at:format('yyyyMMdd', 'UTC')}
      level: ${score:ge(900):ifElse('high', 'normal')}
      area: ${action:substringBefore('.')}
    routes: {success: Urgent}
  Urgent:
    RouteOnAttribute:
      urgent: ${level:equals('high'):or(${area:equals('fault')})}
    routes: {urgent: Merge urgent, unmatched: Merge the rest}
  Merge urgent:
    MergeContent: &merge
      Correlation Attribute Name: shelf
      Maximum Number of Entries: 10000
      Maximum number of Bins: 50
      Delimiter Strategy: Text
      Demarcator: "\n"
      Footer: "\n"
    routes: {merged: Name}
    terminate: [failure, original]
  Merge the rest:
    MergeContent: *merge
    routes: {merged: Name}
    terminate: [failure, original]
  Name:
    UpdateAttribute: {filename: "${uuid}.jsonl"}
    routes: {success: Write}
  Write:
    PutFile: {Directory: "#{output}/${RouteOnAttribute.Route}/${shelf}"}
    terminate: [success, failure]
