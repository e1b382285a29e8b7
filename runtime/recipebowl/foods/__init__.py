"""What foods are called, what they contain, and what a household avoids."""
