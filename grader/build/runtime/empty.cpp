// The program with which the sanitizers are probed.
int main() {}
