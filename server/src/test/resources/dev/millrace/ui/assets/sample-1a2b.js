// Stands where the build puts the files of the canvas.
