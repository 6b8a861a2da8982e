name: What the case of ExecuteStateless runs
inputs: [in]
outputs: [out]
chain: [in, Stamp, out]
steps:
  Stamp:
    UpdateAttribute: {stamp: "${filename}"}
