check50:
  files:
    - !include "*.cpp"
    - !include "*.h"
