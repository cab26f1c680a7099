// SwiftPM needs one source file to make this folder a target, and so to put the samples beside the executable.
