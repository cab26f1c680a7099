import ModelRunner
import Platform

if CommandLine.arguments.dropFirst().first == Worker.argument { Worker.main() }
Program.end(.exited(Command.run(Array(CommandLine.arguments.dropFirst())).rawValue))
