#include "app/cli/command_line.h"

int main(int count, char** arguments) { return rastrum::runCommandLine(count, arguments); }
