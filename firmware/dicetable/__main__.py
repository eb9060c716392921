from dicetable.cli import main

raise SystemExit(main())
